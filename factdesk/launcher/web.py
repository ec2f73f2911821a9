from importlib import import_module

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication


class WebServer(BaseApplication):
    def __init__(self, bind: str) -> None:
        self.bind = bind
        super().__init__()

    def load_config(self) -> None:
        # No access log: searches are in query strings, and one-time links are in paths.
        options = {
            "bind": self.bind,
            "workers": 2,
            "worker_class": "gthread",
            "threads": 12,
            "preload_app": True,
            "graceful_timeout": 2,
            "keepalive": 30,
            "limit_request_line": 8190,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        # Loaded before the workers fork, so that nobody's first page waits for imports.
        import_module(settings.ROOT_URLCONF)
        return WSGIHandler()
