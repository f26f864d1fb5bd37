# node_modules with the linter of JavaScript and CSS.
echo '{"private": true}' >package.json
npm install --silent --no-audit --no-fund @biomejs/biome@2
