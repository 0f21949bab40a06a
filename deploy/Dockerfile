ARG PYTHON_IMAGE=python:3.11-slim-bookworm

FROM ${PYTHON_IMAGE} AS libraries
COPY requirements/run.txt /source/
RUN python3 -m venv /opt/lettrine \
    && /opt/lettrine/bin/pip install --quiet --no-cache-dir --require-hashes -r /source/run.txt

FROM libraries AS product
COPY . /source
RUN /opt/lettrine/bin/pip install --quiet --no-cache-dir --no-deps --no-build-isolation --prefix /product /source

FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 --no-create-home --home-dir /data lettrine \
    && install -d -o lettrine -g lettrine /data /secrets /opt/prepared \
    && install -d -o lettrine -g lettrine -m 700 /backups
# Two layers, so that a change to Lettrine leaves the large one as it is.
COPY --from=libraries /opt/lettrine /opt/lettrine
COPY --from=product /product /opt/lettrine
COPY --chown=lettrine deploy/*.py /opt/deploy/
ENV PATH=/opt/lettrine/bin:$PATH \
    LETTRINE_DATA=/data \
    LETTRINE_HOST=0.0.0.0 \
    LETTRINE_ALIVE_FILE=/tmp/alive \
    LETTRINE_PREPARED=/opt/prepared \
    NUMBA_CACHE_DIR=/data/cache
# The indexes of words and senses stay in the image, so that no volume needs them.
RUN python -m lettrine.lexicons.prepare
USER 10001
WORKDIR /data
# So do the compiled engine and the built-in lists' graphs. On another kind of processor, a worker compiles its own.
RUN NUMBA_CACHE_DIR=/opt/prepared/kernels python -m lettrine.engine.prepare /data /opt/prepared/graphs \
    && rm /opt/prepared/graphs/*.lock \
    && chmod -R a+rX /opt/prepared
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m \
    CMD [ -n "$(find /tmp/alive -newermt '10 seconds ago')" ]
CMD ["lettrine", "serve", "gateway"]
