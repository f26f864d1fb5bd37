//! Detached OpenPGP signatures, with a key from the environment.

use base::{Error, Result};
use pgp::composed::{ArmorOptions, Deserializable, DetachedSignature, SignedSecretKey};
use pgp::crypto::hash::HashAlgorithm;
use pgp::packet::Signature;
use pgp::types::{Password, SigningKey};
use rand::rngs::OsRng;

use crate::credentials::{Credentials, MAVEN_KEY, MAVEN_PASSPHRASE};

const EXPORT: &str = "set it to the output of `gpg --armor --export-secret-keys KEY`";

pub struct Signer {
    key: SignedSecretKey,
    password: Password,
}

impl Signer {
    /// `None` if no key is set. The parser's own words are left out, since they may quote the key.
    pub fn from_environment(credentials: &Credentials) -> Result<Option<Self>> {
        let Some(armour) = credentials.get(MAVEN_KEY) else { return Ok(None) };
        // Some pipelines keep a secret on one line.
        let (key, _) = SignedSecretKey::from_string(&armour.replace("\\n", "\n"))
            .map_err(|_| Error::input(format!("{MAVEN_KEY} is not a secret OpenPGP key")).remedy(EXPORT))?;
        Ok(Some(Self { key, password: credentials.get(MAVEN_PASSPHRASE).unwrap_or_default().into() }))
    }

    /// With the primary key if that may sign and is there, and otherwise with the newest subkey that may.
    pub fn sign(&self, content: &[u8]) -> Result<Vec<u8>> {
        let may_sign = |signature: &Signature| signature.key_flags().sign();
        let details = &self.key.details;
        let mut own = details.users.iter().flat_map(|user| &user.signatures).chain(&details.direct_signatures);
        let by_primary = own.any(may_sign).then(|| self.sign_with(&self.key.primary_key, content)).flatten();
        let mut subkeys = self.key.secret_subkeys.iter().rev().filter(|subkey| subkey.signatures.iter().all(may_sign));
        by_primary.or_else(|| subkeys.find_map(|subkey| self.sign_with(&subkey.key, content))).ok_or_else(|| {
            let error = Error::input(format!("cannot sign with {MAVEN_KEY}"));
            error.remedy(format!("check {MAVEN_PASSPHRASE}, and that the key or one of its subkeys is for signing"))
        })
    }

    fn sign_with(&self, key: &impl SigningKey, content: &[u8]) -> Option<Vec<u8>> {
        let signature = DetachedSignature::sign_binary_data(OsRng, key, &self.password, HashAlgorithm::Sha512, content);
        signature.ok()?.to_armored_bytes(ArmorOptions::default()).ok()
    }
}
