# Debian's Chromium, unless one is on PATH, and node_modules with its driver.
command -v chromium >/dev/null || debian chromium
echo '{"private": true}' >package.json
npm install --silent --no-audit --no-fund playwright-core@1.64.1
