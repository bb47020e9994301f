FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY requirements.txt .
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu "$(grep '^torch==' requirements.txt)" \
    && pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps . && useradd --create-home akapen && install --directory --owner akapen /data

USER akapen
WORKDIR /data
ENV AKAPEN_DATA_DIR=/data HF_HOME=/data/pretrained
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["akapen"]
CMD ["start", "--host", "0.0.0.0"]
