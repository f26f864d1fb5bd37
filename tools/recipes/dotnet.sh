# The .NET SDK, under env/.
conda dotnet-sdk=10
