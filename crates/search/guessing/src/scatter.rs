//! Numbers for picking samples. They are the same on every run, and so is the certificate.

pub fn scatter() -> impl Iterator<Item = usize> {
    let next = |state: &u64| {
        Some(
            state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1),
        )
    };
    std::iter::successors(Some(0x9e37_79b9_7f4a_7c15), next).map(|state| (state >> 33) as usize)
}
