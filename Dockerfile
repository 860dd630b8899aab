FROM python:3.13-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server tesseract-ocr \
        $(printf 'tesseract-ocr-%s ' bul cat ces chi-sim chi-tra dan deu ell fin fra hrv hun ind ita \
            jpn kor nld nor pol por ron rus slk spa swe tur ukr vie) \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /tmp/
RUN pip install --no-cache-dir --no-deps -r /tmp/requirements.txt

RUN --mount=target=/src pip install --no-cache-dir --no-deps /src

RUN useradd --uid 1000 --create-home trivet && install -d -o trivet -g trivet -m 700 /data
USER trivet
WORKDIR /home/trivet
ENV TRIVET_DATA_DIR=/data TRIVET_CACHE_DIR=/data/cache TRIVET_HOST=0.0.0.0 TRIVET_PORT=8000
ENV MALLOC_ARENA_MAX=2 PYTHONUNBUFFERED=1

EXPOSE 8000
ENTRYPOINT ["trivet"]
CMD ["up"]
