FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
COPY . /source
ENV UV_PROJECT_ENVIRONMENT=/opt/entaku UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
RUN uv sync --project /source --no-dev --no-editable

FROM python:3.13-slim
RUN useradd --system --uid 10001 entaku && install -d -o entaku -m 700 /data
COPY --from=build /opt/entaku /opt/entaku
ENV PATH=/opt/entaku/bin:$PATH ENTAKU_HOST=0.0.0.0 ENTAKU_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
CMD ["entaku", "serve"]
