#!/usr/bin/env bash
# Gradescope's default image is Ubuntu 22.04. Its Python 3.10 is too old for cardlab.
set -euo pipefail
apt-get update
apt-get install -y python3.11 python3.11-venv
python3.11 -m venv /opt/cardlab
/opt/cardlab/bin/pip install /autograder/source/cardlab-*.whl
