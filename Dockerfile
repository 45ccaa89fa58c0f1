FROM python:3.11-slim-bookworm

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONUNBUFFERED=1 PATH=/opt/tutorgate/bin:$PATH

# Chinese words inside a typeset formula need a font.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN python -m venv /opt/tutorgate \
    && pip install --constraint /src/constraints.txt /src \
    && useradd --create-home --uid 10001 tutor

USER 10001
WORKDIR /home/tutor
EXPOSE 8080
CMD ["tutorgate", "serve", "--host", "0.0.0.0"]
