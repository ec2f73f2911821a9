FROM python:3.11-slim-bookworm

# PostgreSQL's programs, for the embedded database. Debian's own empty cluster is not wanted.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql \
    && rm -rf /var/lib/apt/lists/* /var/lib/postgresql/* \
    && useradd --create-home --uid 1000 factdesk \
    && install -d -o factdesk -m 700 /data

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .

ENV FACTDESK_HOME=/data HF_HOME=/data/downloads PYTHONUNBUFFERED=1
USER factdesk
VOLUME /data
EXPOSE 8000
# The first start fetches and tunes the models.
HEALTHCHECK --start-period=15m \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["python", "manage.py"]
CMD ["up", "--host", "0.0.0.0"]
