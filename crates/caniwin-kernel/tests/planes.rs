//! Compares the kernel with a memoised search, pool by pool.

use std::collections::HashMap;
use std::convert::Infallible;

use caniwin::Ending;
use caniwin_kernel::{Deck, Level, Plane, PoolAddress, Size, Sweep, Threads};

/// Returns whether the player to move wins. `cards` must add up to at least `remaining`.
fn search_is_won(
    memo: &mut HashMap<Vec<i32>, bool>,
    cards: &[i32],
    remaining: i32,
    ending: Ending,
) -> bool {
    if remaining <= 0 {
        return ending == Ending::Avoid;
    }
    if let Some(&is_won) = memo.get(cards) {
        return is_won;
    }
    let is_won = (0..cards.len()).rev().any(|index| {
        let is_legal = ending != Ending::Exact || cards[index] <= remaining;
        let other_cards = [&cards[..index], &cards[index + 1..]].concat();
        is_legal && !search_is_won(memo, &other_cards, remaining - cards[index], ending)
    });
    memo.insert(cards.to_vec(), is_won);
    is_won
}

/// A position of the game under test.
struct Sample {
    address: Option<PoolAddress>,
    free_cards: Vec<i32>,
    remaining: i32,
    is_lost_in_kernel: bool,
}

/// Makes up to four random picks. Returns `None` if they reach `total`.
fn sample_position(
    rng: &mut fastrand::Rng,
    deck: &Deck,
    cards: &[i32],
    total: i32,
) -> Option<Sample> {
    let mut free_cards = cards.to_vec();
    let mut picks: Vec<i32> =
        (0..rng.usize(..5)).map(|_| free_cards.remove(rng.usize(..free_cards.len()))).collect();
    picks.sort();
    let remaining = total - picks.iter().sum::<i32>();
    let address = deck.place(&picks);
    (remaining > 0).then_some(Sample { address, free_cards, remaining, is_lost_in_kernel: false })
}

#[test]
fn losses_match_search_and_block_count_matches_size() {
    let mut rng = fastrand::Rng::with_seed(19);
    for round in 0..150 {
        let (min_card, spread) = [(1, 5), (4, 12), (10, 40), (300, 700)][round % 4];
        let mut cards: Vec<i32> =
            (0..rng.usize(15..28)).map(|_| min_card + rng.i32(0..=spread)).collect();
        cards.sort();
        let ending = Ending::ALL[round % 3];
        let card_sum: i32 = cards.iter().sum();
        // The search can afford a long game only if few cards are distinct.
        let max_total = if spread == 5 { card_sum } else { card_sum / 5 };
        let total = rng.i32(1..=max_total);

        let deck = Deck::new(&cards, ending, total);
        let size = Size::of(&cards, ending, total).unwrap();
        let mut samples: Vec<Sample> =
            (0..30).filter_map(|_| sample_position(&mut rng, &deck, &cards, total)).collect();

        let mut sweep = Sweep::new(size, 1, Level::new()).unwrap();
        let mut block_count = 0;
        let Ok(()) = sweep.run(&deck, &[Plane::new(card_sum - total)], &Threads::One, |layer| {
            block_count += layer.block_count as u64;
            for sample in &mut samples {
                let is_lost = sample.address.and_then(|address| layer.lost(address, 0));
                sample.is_lost_in_kernel |= is_lost == Some(true);
            }
            Ok::<(), Infallible>(())
        });
        assert_eq!(block_count, size.block_count());

        let mut memo = HashMap::new();
        for Sample { free_cards, remaining, is_lost_in_kernel, .. } in samples {
            let expected = !search_is_won(&mut memo, &free_cards, remaining, ending);
            assert_eq!(is_lost_in_kernel, expected, "{free_cards:?} {remaining} {ending}");
        }
    }
}
