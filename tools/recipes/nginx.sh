# Debian's nginx, whose WebDAV module takes uploads, as bin/nginx. Unpacked, so that no service starts.
apt-get update -qq
apt-get download -qq nginx
dpkg-deb --extract nginx_*.deb root
mkdir bin
ln -s ../root/usr/sbin/nginx bin/nginx
bin/nginx -v
