//! What Go's library lacks. A program gets the functions that it calls.

use crate::print::phrase::Need;
pub const DECODE_JSON: Need = Need::Helper {
    imports: &["encoding/json"],
    code: "func decodeJSON(text string) (value any, err error) {
	err = json.Unmarshal([]byte(text), &value)
	return value, err
}",
};

pub const DEREF: Need = Need::Helper {
    imports: &[],
    code: "func deref[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}",
};

pub const DIGEST: Need = Need::Helper {
    imports: &["hash"],
    code: "func digest(hasher hash.Hash, data []byte) []byte {
	hasher.Write(data)
	return hasher.Sum(nil)
}",
};

pub const DISTINCT: Need = Need::Helper {
    imports: &["slices"],
    code: "func distinct[T comparable](items []T) (kept []T) {
	for _, item := range items {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}",
};

pub const HAS_KEY: Need = Need::Helper {
    imports: &[],
    code: "func hasKey[T any](entries map[string]T, key string) bool {
	_, found := entries[key]
	return found
}",
};

pub const LOOKUP: Need = Need::Helper {
    imports: &[],
    code: "func lookup[T any](entries map[string]T, key string, fallback T) T {
	if value, found := entries[key]; found {
		return value
	}
	return fallback
}",
};

pub const MERGE: Need = Need::Helper {
    imports: &["maps"],
    code: "func merge[T any](sources ...map[string]T) map[string]T {
	merged := map[string]T{}
	for _, source := range sources {
		maps.Copy(merged, source)
	}
	return merged
}",
};

pub const MUST: Need = Need::Helper {
    imports: &[],
    code: "func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}",
};

pub const REVERSED: Need = Need::Helper {
    imports: &["slices"],
    code: "func reversed[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}",
};

pub const SEQUENCE: Need = Need::Helper {
    imports: &[],
    code: "func sequence(start, end int) (numbers []int) {
	for number := start; number < end; number++ {
		numbers = append(numbers, number)
	}
	return numbers
}",
};

pub const SUBSTRING: Need = Need::Helper {
    imports: &[],
    code: "func substring(text string, start, end int) string {
	letters := []rune(text)
	return string(letters[min(start, len(letters)):min(end, len(letters))])
}",
};
