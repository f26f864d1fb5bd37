# GNU time, which tells the peak memory of a command.
[ -x /usr/bin/time ] || debian time
