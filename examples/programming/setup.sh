#!/bin/sh
# Gradescope runs this once, to build the autograder. Install here what students may import.
apt-get update && apt-get install -y python3
