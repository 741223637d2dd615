FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.lock /source \
    && rm -r /source \
    && useradd --system mahjong && install -d -o mahjong -m 700 /data
USER mahjong
WORKDIR /data
VOLUME /data
ENV PYTHONUNBUFFERED=1
ENTRYPOINT ["mahjong-bot"]
