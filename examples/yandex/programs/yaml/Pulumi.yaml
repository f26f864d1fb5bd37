name: yandex-yaml
description: A network, two subnets and a virtual machine in Yandex Cloud
runtime: yaml

config:
  sshPublicKey:
    type: string

variables:
  ubuntu:
    fn::invoke:
      function: yandex:compute:getImage
      arguments:
        family: ubuntu-2404-lts

resources:
  network:
    type: yandex:vpc:Network
  subnetA:
    type: yandex:vpc:Subnet
    name: subnet-ru-central1-a
    properties:
      zone: ru-central1-a
      networkId: ${network.id}
      v4CidrBlocks: ["10.0.1.0/24"]
  subnetB:
    type: yandex:vpc:Subnet
    name: subnet-ru-central1-b
    properties:
      zone: ru-central1-b
      networkId: ${network.id}
      v4CidrBlocks: ["10.0.2.0/24"]
  vm:
    type: yandex:compute:Instance
    properties:
      zone: ru-central1-a
      platformId: standard-v3
      resources: { cores: 2, memory: 2, coreFraction: 20 }
      bootDisk:
        initializeParams:
          imageId: ${ubuntu.id}
          size: 15
      networkInterfaces:
        - subnetId: ${subnetA.id}
          nat: true
      metadata:
        ssh-keys: ubuntu:${sshPublicKey}
    options:
      # A newer image in the family would otherwise replace the machine.
      ignoreChanges: [bootDisk.initializeParams.imageId]

outputs:
  address: ${vm.networkInterfaces[0].natIpAddress}
