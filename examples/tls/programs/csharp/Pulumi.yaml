name: tls-csharp
description: A private key and a self-signed certificate
runtime: dotnet
