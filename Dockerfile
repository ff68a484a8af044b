FROM python:3.13-slim AS build
WORKDIR /src
RUN pip install --no-cache-dir uv
COPY pyproject.toml uv.lock README.md ./
COPY protocol protocol
COPY server server
COPY client/dist client/dist
ENV UV_PROJECT_ENVIRONMENT=/opt/lucie
RUN uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
RUN useradd --system --uid 10001 lucie && install -d -o lucie -m 700 /data
COPY --from=build /opt/lucie /opt/lucie
ENV PATH=/opt/lucie/bin:$PATH
ENV LUCIE_HOST=0.0.0.0
ENV LUCIE_PORT=8000
# A container's own address is of no use in a link.
ENV LUCIE_LAN_ADDRESS=none
# Without LUCIE_REDIS, the data is kept here.
ENV LUCIE_DATA=/data
VOLUME /data
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['LUCIE_PORT']), timeout=3); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["lucie"]
CMD ["serve"]
