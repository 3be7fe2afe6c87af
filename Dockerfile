# The server and the bot workers. Playing needs neither torch nor Node.
FROM python:3.12-slim AS build
COPY . /src
RUN python -m venv /app && /app/bin/pip install --no-cache-dir '/src[cluster]'

FROM python:3.12-slim
COPY --from=build /app /app
RUN useradd --uid 10001 playhall && mkdir /data /keys && chown playhall /data /keys
USER 10001
ENV PATH=/app/bin:$PATH PLAYHALL_DATA_DIR=/data OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
VOLUME /data
EXPOSE 8765
ENTRYPOINT ["playhall"]
CMD ["serve", "--host", "0.0.0.0"]
