name: yandex-python
description: A network, two subnets and a virtual machine in Yandex Cloud
runtime:
  name: python
  options:
    virtualenv: venv
