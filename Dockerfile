ARG BASE=python:3.13.7-slim-bookworm

FROM ${BASE} AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE deploy/constraints.txt ./
COPY core core
COPY app app
RUN python -m venv /opt/fitline \
 && /opt/fitline/bin/pip install --no-cache-dir --constraint constraints.txt '.[redis]'

FROM ${BASE}
# Some hosts choose the user themselves, so any may make its own file in /data.
RUN useradd --uid 10001 --no-create-home fitline && install -d -m 1777 /data
COPY --from=build /opt/fitline /opt/fitline
ENV PATH=/opt/fitline/bin:$PATH FITLINE_ADDRESS=0.0.0.0 FITLINE_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "import http.client as h, os; e = os.environ.get; c = h.HTTPConnection('127.0.0.1', int(e('FITLINE_PORT') or e('PORT') or 8000)); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["fitline"]
CMD ["serve"]
