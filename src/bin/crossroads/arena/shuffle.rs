//! The order that each runner gives to openings and players for one `-srand`.

use super::like::Like;

pub fn shuffle<T>(items: &mut [T], like: Like, seed: u64) {
    match like {
        Like::Crossroads => fastrand::Rng::with_seed(seed).shuffle(items),
        Like::Cutechess => from_the_front(items, cutechess_numbers(seed)),
        Like::Fastchess => {
            let mut generator = rand_mt::Mt64::new(seed);
            from_the_front(items, std::iter::repeat_with(|| generator.next_u64()));
        }
    }
}

/// Fisher and Yates's shuffle, with one number for each item but the last.
fn from_the_front<T>(items: &mut [T], numbers: impl Iterator<Item = u64>) {
    for (place, number) in (0..items.len().saturating_sub(1)).zip(numbers) {
        items.swap(place, place + (number % (items.len() - place) as u64) as usize);
    }
}

/// MT19937, but for the bit that each word hands on: the lowest, and not the highest. So no crate has it.
pub fn cutechess_numbers(seed: u64) -> impl Iterator<Item = u64> {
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
