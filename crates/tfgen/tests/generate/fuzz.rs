//! Damaged exports, configs, locks and schemas get an error or a valid package, never a panic.

use proptest::prelude::*;
use proptest::sample::Index;
use testing::{Damage, damage, seeded};

use super::*;

/// Random bytes rarely get past the parser, so words of the text also take each other's places.
fn damaged(text: &str, swaps: &[(Index, Index)], bytes: Option<&Damage>) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut pieces: Vec<&str> = text.split_inclusive(|letter| !is_word(letter)).collect();
    let words: Vec<usize> = (0..pieces.len()).filter(|at| pieces[*at].starts_with(is_word)).collect();
    for (to, from) in swaps {
        let to = *to.get(&words);
        let alike: Vec<usize> =
            words.iter().copied().filter(|at| pieces[*at].chars().last() == pieces[to].chars().last()).collect();
        pieces[to] = pieces[*from.get(&alike)];
    }
    let text = pieces.concat().into_bytes();
    String::from_utf8_lossy(&bytes.map_or_else(|| text.clone(), |bytes| bytes.to(text.clone()))).into_owned()
}

fn harm() -> impl Strategy<Value = (Vec<(Index, Index)>, Option<Damage>)> {
    (prop::collection::vec(any::<(Index, Index)>(), 1..4), prop::option::weighted(0.3, damage()))
}

fn assert_sound(generated: &Generated) {
    let json = String::from_utf8(schema::write(&generated.package)).unwrap();
    assert_eq!(
        schema::validated(schema::read(&json).unwrap()).unwrap().resources.len(),
        generated.mapping.resources.len()
    );
}

static PUBLISHED: std::sync::LazyLock<(Package, String)> = std::sync::LazyLock::new(|| {
    let package = Bench::with(baseline::AUTHORS).run(baseline::export()).package;
    let lock = baseline::take_over(&package, None, &baseline::export()).0.lock;
    (package, lock)
});

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 8, ..seeded() })]

    #[test]
    fn fuzz_damaged_export((swaps, bytes) in harm()) {
        let json = damaged(&json!({"format_version": "1.0", "provider_schemas": {"acme": baseline::export()}}).to_string(), &swaps, bytes.as_ref());
        if tfgen::Provided::from_export(&json, &[]).is_ok() && let Ok(mut document) = serde_json::from_str::<Value>(&json) {
            let provider = document["provider_schemas"].as_object_mut().unwrap().values_mut().next().unwrap().take();
            Bench { lock: PUBLISHED.1.clone(), ..Bench::default() }.try_run(provider).iter().for_each(assert_sound);
        }
    }

    #[test]
    fn fuzz_damaged_config_and_lock((swaps, bytes) in harm(), is_config: bool) {
        let mut bench = Bench { lock: PUBLISHED.1.clone(), ..Bench::with(if is_config { baseline::AUTHORS } else { "" }) };
        let file = if is_config { &mut bench.config } else { &mut bench.lock };
        *file = damaged(file, &swaps, bytes.as_ref());
        bench.try_run(baseline::export()).iter().for_each(assert_sound);
    }

    #[test]
    fn fuzz_damaged_schema((swaps, bytes) in harm()) {
        let json = damaged(&String::from_utf8(schema::write(&PUBLISHED.0)).unwrap(), &swaps, bytes.as_ref());
        if let Ok(package) = schema::read_published(&json) {
            prop_assert!(diff::compare(&package, &package).breaking.is_empty());
            if let Ok((mut bench, _)) = baseline::try_take_over(&json, None, &baseline::export()) {
                bench.try_run(baseline::export()).iter().for_each(assert_sound);
            }
        }
    }
}
