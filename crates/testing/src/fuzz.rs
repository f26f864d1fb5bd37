//! Seeds and mutations for property-based tests.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub fn seeded() -> Config {
    let given = Config::default();
    let rng_seed = if given.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { given.rng_seed };
    Config { rng_seed, failure_persistence: None, ..given }
}

/// Bytes to overwrite, insert or cut off.
#[derive(Debug)]
pub struct Damage(Vec<(Index, u8, u8)>);

/// Any few edits to some bytes.
pub fn damage() -> impl Strategy<Value = Damage> {
    vec((any::<Index>(), 0..8_u8, any::<u8>()), 1..4).prop_map(Damage)
}

impl Damage {
    /// Makes the edits.
    pub fn to(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        for (place, kind, byte) in &self.0 {
            let place = place.index(bytes.len() + 1);
            match kind {
                0 => bytes.truncate(place),
                3.. if place < bytes.len() => bytes[place] = *byte,
                _ => bytes.insert(place, *byte),
            }
        }
        bytes
    }
}
