# gpg and openssl, with which the test registry signs its releases and gets a certificate.
{ command -v gpg-agent && command -v gpg && command -v openssl; } || debian gnupg openssl
