FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/arcade && /opt/arcade/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
# Text in an uploaded SVG logo vanishes when no font is installed.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home arcade \
    && install --directory --owner arcade /data /secrets
COPY --from=build /opt/arcade /opt/arcade
ENV PATH=/opt/arcade/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ARCADE_DATA_DIR=/data \
    ARCADE_IN_CONTAINER=1
USER arcade
WORKDIR /home/arcade
EXPOSE 8000
CMD ["arcade", "serve"]
