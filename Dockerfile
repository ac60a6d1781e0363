FROM python:3.11.13-slim-bookworm AS build

# Such as amazon-ses (docs/mail-providers.md).
ARG SPYHOP_EXTRAS=
COPY . /src
RUN python -m venv /opt/spyhop \
    && /opt/spyhop/bin/pip install --no-cache-dir -c /src/constraints.txt "/src${SPYHOP_EXTRAS:+[$SPYHOP_EXTRAS]}"

FROM python:3.11.13-slim-bookworm

RUN useradd --uid 10001 --user-group --home-dir /data spyhop \
    && install -d -m 700 -o spyhop -g spyhop /data
COPY --from=build /opt/spyhop /opt/spyhop

USER 10001:10001
ENV PATH=/opt/spyhop/bin:$PATH SPYHOP_HOME=/data
WORKDIR /data
VOLUME /data
EXPOSE 8000 2525
CMD ["spyhop", "serve", "--host", "0.0.0.0"]
