# An npm registry, under node_modules.
echo '{"private": true}' >package.json
npm install --silent --no-audit --no-fund verdaccio@6.8.0
