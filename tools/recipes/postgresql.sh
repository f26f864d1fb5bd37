# Debian's PostgreSQL, with bin/ linked to its programs.
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || debian postgresql
ln -s "$(printf '%s\n' /usr/lib/postgresql/*/bin | sort --version-sort | tail -n 1)" bin
