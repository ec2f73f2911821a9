"""What an operator can change comes from the environment; docs/configuration.md lists it."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from factdesk import paths
from factdesk.database import database_settings
from factdesk.secret import secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

# Storage

HOME = paths.home()
INDEXES = paths.private_folder("indexes")
MEDIA_ROOT = paths.private_folder("uploads")
FILES = paths.private_folder("files")
FILE_UPLOAD_TEMP_DIR = MEDIA_ROOT
FIXTURES = paths.ASSETS / "fixtures"

DATABASES = {"default": database_settings()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Models

MODEL_STORE = Path(env.str("FACTDESK_MODEL_STORE", "") or HOME / "models")
VERIFIER = env.str("FACTDESK_VERIFIER", "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli")
# A desk that chose its own verifier, say for another language, must not be overruled by the English one.
LARGE = "" if "FACTDESK_VERIFIER" in env else "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
SECOND_VERIFIER = env.str("FACTDESK_SECOND_VERIFIER", LARGE)
CLAIM_LANGUAGES = [code.strip().lower() for code in env.list("FACTDESK_LANGUAGES", default=[])] or ["en"]
RANKER = env.str("FACTDESK_RANKER", "cross-encoder/ms-marco-MiniLM-L6-v2")
EMBEDDER = env.str("FACTDESK_EMBEDDER", "sentence-transformers/all-MiniLM-L6-v2")
FILLER = env.str("FACTDESK_FILLER", "google-t5/t5-small")
# A folder from train_summarizer. With none, summaries only quote.
SUMMARIZER = env.str("FACTDESK_SUMMARIZER", "")
IMAGE_EMBEDDER = env.str("FACTDESK_IMAGE_EMBEDDER", "") or "facebook/dinov2-small"
# Empty switches either of these off.
IMAGE_LABELLER = env.str("FACTDESK_IMAGE_LABELLER", "google/vit-base-patch16-224")
CLIP = env.str("FACTDESK_CLIP", "")
# The least cosine at which an image counts as showing a text. Each model has a scale of its own.
CLIP_THRESHOLD = env.float("FACTDESK_CLIP_THRESHOLD", 0.25)
CALIBRATION = HOME / "calibration.json"

# Security

DEBUG = env.bool("FACTDESK_DEBUG", False)
SECRET_KEY = os.environ.get("FACTDESK_SECRET_KEY") or secret_key(HOME / "secret-key")
PUBLIC_URL = env.str("FACTDESK_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("FACTDESK_ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 30 * 24 * 3600

# Cookies ignore the port, so the usual names would clash with any other Django site on localhost.
SESSION_COOKIE_NAME = "factdesk_session"
CSRF_COOKIE_NAME = "factdesk_csrf"
CSRF_COOKIE_HTTPONLY = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 500
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"

# By account, not by address: a newsroom shares one address, and a guesser can use many.
AXES_LOCKOUT_PARAMETERS = ["username"]
SILENCED_SYSTEM_CHECKS = ["axes.W006"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "factdesk.accounts.lockout.account_name"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# The application

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "procrastinate.contrib.django",
    "rest_framework",
    "template_partials",
    "factdesk.common",
    "factdesk.jobs",
    "factdesk.accounts",
    "factdesk.corpus",
    "factdesk.checks",
    "factdesk.annotation",
    "factdesk.launcher",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "factdesk.accounts.access.AccessMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "factdesk.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "factdesk.common.tags",
            ],
        },
    }
]
FORM_RENDERER = "factdesk.common.forms.Renderer"

# Served from where they lie, so that there is no build step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 600

LANGUAGE_CODE = "en-gb"
TIME_ZONE = env.str("FACTDESK_TIME_ZONE", "UTC")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["factdesk.accounts.api_access.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["factdesk.accounts.api_access.HasAccess"],
    "DEFAULT_RENDERER_CLASSES": ["factdesk.common.api_json.AsciiJSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["factdesk.common.api_json.BoundedJSONParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 50,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "factdesk.common.api.exception_handler",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "FactDesk API",
    "DESCRIPTION": "Make a token on your account page, and send it as `Authorization: Bearer TOKEN`.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "Decision": "factdesk.checks.models.Decision",
        "Ruling": "factdesk.annotation.ruling.DECISIONS",
        "Label": "factdesk.checks.wording.LABEL_CHOICES",
        "State": "factdesk.jobs.state.State",
    },
    "SCHEMA_PATH_PREFIX": "/api/",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "factdesk": {"level": "INFO"},
        "ml": {"level": "INFO"},
        # Its warnings quote paths, and a one-time link's path is a secret.
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},
        # These quote the addresses that were fetched.
        **{name: {"level": "CRITICAL"} for name in ("trafilatura", "htmldate", "requests_hardened", "urllib3")},
    },
}
