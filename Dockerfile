FROM python:3.11-slim-bookworm

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --system spyhop \
    && install -d -o spyhop /data

USER spyhop
ENV SPYHOP_HOME=/data
EXPOSE 8000
CMD ["spyhop", "serve", "--host", "0.0.0.0"]
