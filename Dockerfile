ARG GO_IMAGE=golang:1.26

# Go cross-compiles, so another architecture needs no emulation.
FROM --platform=$BUILDPLATFORM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/bot ./cmd/bot \
    && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/bot /bot
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# From here the default files, data/clocks.db and data/try.db, are in the volume.
WORKDIR /
# SQLite and `bot backup -` need a folder for temporary files, and nothing else is writable.
ENV TMPDIR=/data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=1m CMD ["/bot", "health"]
ENTRYPOINT ["/bot"]
