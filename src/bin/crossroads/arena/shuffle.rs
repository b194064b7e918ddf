//! The order that a seed gives to openings and players. Stored runs depend on it, so it must never change.

/// A generator of random numbers, with the way in which it shuffles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generator {
    /// wyrand 4.2. Each item from the second on changes places with itself or an earlier one.
    Wyrand,
    /// See [`low_bit_twister`].
    LowBitTwister,
    /// MT19937-64.
    Twister64,
}

impl Generator {
    pub fn shuffle<T>(self, items: &mut [T], seed: u64) {
        match self {
            Self::Wyrand => {
                let mut state = seed;
                for place in 1..items.len() {
                    items.swap(place, wyrand_below(&mut state, place as u64 + 1) as usize);
                }
            }
            Self::LowBitTwister => from_the_front(items, low_bit_twister(seed)),
            Self::Twister64 => {
                let mut generator = rand_mt::Mt64::new(seed);
                from_the_front(items, std::iter::repeat_with(|| generator.next_u64()));
            }
        }
    }
}

/// The next number of wyrand, brought below `bound` by Lemire's method: the high word of their product, unless the low
/// word is one of the few that would make some results likelier.
fn wyrand_below(state: &mut u64, bound: u64) -> u64 {
    loop {
        *state = state.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let mixed = u128::from(*state) * u128::from(*state ^ 0x8bb8_4b93_962e_acc9);
        let product = u128::from(mixed as u64 ^ (mixed >> 64) as u64) * u128::from(bound);
        if product as u64 >= bound.wrapping_neg() % bound {
            return (product >> 64) as u64;
        }
    }
}

/// Fisher and Yates's shuffle, with one number for each item but the last.
fn from_the_front<T>(items: &mut [T], numbers: impl Iterator<Item = u64>) {
    for (place, number) in (0..items.len().saturating_sub(1)).zip(numbers) {
        items.swap(place, place + (number % (items.len() - place) as u64) as usize);
    }
}

/// A variant of the Mersenne Twister. No crate has it: where MT19937 takes a word's highest bit, it takes the lowest.
pub fn low_bit_twister(seed: u64) -> impl Iterator<Item = u64> {
    const WORDS: usize = 624;
    let mut state = [seed as u32; WORDS];
    for index in 1..WORDS {
        let last = state[index - 1];
        state[index] = (last ^ last >> 30).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
    }
    (0..WORDS).cycle().map(move |index| {
        let joined = (state[index] & 1) + (state[(index + 1) % WORDS] & u32::MAX >> 1);
        state[index] = state[(index + 397) % WORDS] ^ joined >> 1 ^ (joined % 2 * 0x9908_b0df);
        let tempered = state[index] ^ state[index] >> 11;
        let tempered = tempered ^ (tempered << 7 & 0x9d2c_5680);
        let tempered = tempered ^ (tempered << 15 & 0xefc6_0000);
        (tempered ^ tempered >> 18).into()
    })
}
