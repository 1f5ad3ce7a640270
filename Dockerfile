# The README's set-up on Debian 12. Untested: no container engine was at hand.
#
#   docker build -t dunnock .
#   docker run --rm -it dunnock
FROM debian:12
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /dunnock
COPY . .
RUN make bench
ENV PATH=/dunnock/.venv/bin:$PATH
CMD ["bash"]
