"""Terraform's functions, with Terraform's results. `bridgegen migrate` wrote this folder, and it is yours to change."""

# ruff: noqa: F403

from ._collections import *
from ._encoding import *
from ._files import *
from ._formatting import *
from ._network import *
from ._text import *
from ._time import *
from ._values import *
from ._yaml import *
