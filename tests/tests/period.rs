//! Whatever mask a certificate gives, the checker says what it says when it tries every split.

use mexcert_problem::Fuel;
use mexcert_problem::packing::pack;
use mexcert_tests::seeded;
use mexcheck::{Limits, check};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

fn answer(digits: &[u8], period: &Value) -> String {
    let code: String = digits[1..].iter().map(u8::to_string).collect();
    let certificate = json!({
        "version": 2,
        "statement": {"source": ["game g", format!("octal {}.{code}", digits[0]), "claim c: P(0)"]},
        "verdict": "proved",
        "example": {"params": [], "position": []},
        "cases": [{"params": [], "evidence": {"period": period}}],
    });
    match check(certificate.to_string().as_bytes(), Limits::default()) {
        Ok(verified) => verified.verdict().to_string(),
        Err(error) => error.to_string(),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Most of these games have no such period, and the error then names the first wrong heap and its true value.
    #[test]
    fn rare_values_change_no_answer(
        digits in (0..2_u8, 0..8_u8, 0..8_u8, 1..8_u8).prop_map(|(a, b, c, d)| [4 * a, b, c, d]),
        mask in 0..64_u16,
        alternating: bool,
        edit in prop::option::of((any::<Index>(), 1..8_u16)),
    ) {
        let mut search = mexcert_period::Values::new(&digits);
        search.extend(224, &mut Fuel::unlimited()).unwrap();
        let mut values = search.known().to_vec();
        if let Some((heap, change)) = edit {
            *heap.get_mut(&mut values) ^= change;
        }
        let mut period = json!({"start": 200, "period": 24, "stride": 1, "packed": pack(&values)});
        let mut expected = answer(&digits, &period);
        prop_assert!(expected == "proved" || expected.starts_with("mex: "), "{}", expected);

        let splits_take = |parity| digits.iter().skip(parity).step_by(2).any(|digit| digit & 4 != 0);
        if alternating && splits_take(0) && splits_take(1) {
            expected = "rare: the classes can alternate only if all splits take an even number of tokens, or all an odd \
                        number".into();
        }
        period["rare"] = json!({"mask": mask, "alternating": alternating});
        prop_assert_eq!(answer(&digits, &period), expected);
    }
}
