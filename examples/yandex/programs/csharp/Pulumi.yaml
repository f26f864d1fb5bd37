name: yandex-csharp
description: A network, two subnets and a virtual machine in Yandex Cloud
runtime: dotnet
