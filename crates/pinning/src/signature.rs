//! Checks that a provider's author signed the hash that its registry states.

use base::{Console, Error, Result};
use pgp::composed::{Deserializable, DetachedSignature, SignedPublicKey, SignedPublicSubKey};
use pgp::packet::SignatureType;
use upstream::http::{Request, redacted};
use upstream::{Fetcher, OPENTOFU_HOST, Offer, Signed, ZIP_SCHEME, parse_checksums};
use url::Url;

const DISTRUST: &str = "do not use this release; tell its publisher, or choose another version";

pub fn check(fetcher: &Fetcher, offer: &Offer, signed: &Signed, console: &Console) -> Result<()> {
    let get = |url: &Url| Ok::<_, Error>(fetcher.client()?.send(&Request::get(url.as_str()))?.success()?.body);
    let refuse = |message: String, url: &Url| Error::integrity(message).at(redacted(url.as_str())).remedy(DISTRUST);
    let sums = get(&signed.sums)?;
    if !signed.keys.is_empty() {
        if !is_signed_by_one_of(&signed.keys, &get(&signed.signature)?, &sums) {
            return Err(refuse(
                "the checksums' signature does not verify under any key that the registry lists and that is not revoked".into(),
                &signed.signature,
            ));
        }
    } else if fetcher.address.host == OPENTOFU_HOST {
        // That registry lists many providers whose authors never gave it a key, and OpenTofu accepts them.
        console
            .warn(format!("the registry has no signing key for {}, so its signature was not checked", fetcher.address));
    } else {
        return Err(refuse("the registry lists no key to check the signature with".into(), &signed.signature));
    }
    let listed =
        parse_checksums(&String::from_utf8_lossy(&sums)).map_err(|error| refuse(error.message, &signed.sums))?;
    match listed.get(&signed.file_name) {
        Some(hash) if offer.hashes.contains(&format!("{ZIP_SCHEME}{hash}")) => Ok(()),
        _ => Err(refuse(
            format!("the signed checksums lack the hash that the registry states for {}", signed.file_name),
            &signed.sums,
        )),
    }
}

/// Expiry is ignored, as in OpenTofu: a release outlives the key that signed it. A revoked key vouches for nothing.
fn is_signed_by_one_of(armoured_keys: &[String], signature: &[u8], content: &[u8]) -> bool {
    let Ok((signature, _)) = DetachedSignature::from_reader_single(signature) else { return false };
    let keys = armoured_keys.iter().filter_map(|armour| SignedPublicKey::from_string_many(armour).ok());
    let keys = keys.flat_map(|(keys, _)| keys.map_while(|key| key.ok()));
    keys.filter(|key| key.details.revocation_signatures.is_empty()).any(|key| {
        let is_valid = |subkey: &&SignedPublicSubKey| {
            let is_revoked = subkey.signatures.iter().any(|own| own.typ() == Some(SignatureType::SubkeyRevocation));
            !is_revoked && subkey.verify_bindings(&key.primary_key).is_ok()
        };
        signature.verify(&key.primary_key, content).is_ok()
            || key.public_subkeys.iter().filter(is_valid).any(|subkey| signature.verify(&subkey.key, content).is_ok())
    })
}
