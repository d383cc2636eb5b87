FROM mambaorg/micromamba:debian12-slim

USER root
RUN apt-get update \
    && apt-get install -y --no-install-recommends git less openssh-client \
    && rm -rf /var/lib/apt/lists/*
USER $MAMBA_USER

# Not in the checkout: the host shares that, may be slow to reach, and may have a toolchain of its own there.
ENV HELLO_TOOLCHAIN=/home/$MAMBA_USER/toolchain
