# node_modules with TypeScript and Pulumi's Node runtime. Later runtimes need Node 22.
echo '{"private": true}' >package.json
npm install --silent --no-audit --no-fund @pulumi/pulumi@3.248.0 typescript@5 @types/node@20
