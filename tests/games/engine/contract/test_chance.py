import hashlib
import hmac
from collections import Counter

from games.engine.contract.chance import KeyedChance, shuffled

SECRET = bytes(range(32))


def test_a_pick_follows_the_recipe_in_the_manual():
    key = hmac.new(SECRET, b"chance:abc", hashlib.sha256).digest()
    messages = [(7).to_bytes(8, "big") + counter.to_bytes(8, "big") for counter in range(5)]
    numbers = [
        int(hmac.new(key, message, hashlib.sha256).hexdigest()[:16], 16) for message in messages
    ]
    chance = KeyedChance(SECRET, "abc", 7)

    assert [chance.pick(range(1000)) for _ in numbers] == [number % 1000 for number in numbers]


def test_picks_have_no_modulo_bias():
    # A plain remainder would land in the lowest two thirds of this range 75% of the time.
    size, chance = 3 * 2**61, KeyedChance(SECRET, "", 1)

    low = sum(chance.pick(range(size)) < 2**62 for _ in range(6000))

    assert abs(low / 6000 - 2 / 3) < 0.025


def test_the_secret_the_entropy_and_the_event_each_change_the_picks():
    sources = [(SECRET, "", 1), (SECRET[::-1], "", 1), (SECRET, "x", 1), (SECRET, "", 2)]

    assert len({KeyedChance(*source).pick(range(2**60)) for source in sources}) == 4


def test_every_order_is_shuffled_about_as_often():
    orders = Counter(shuffled("abc", KeyedChance(SECRET, "", seq)) for seq in range(3000))

    assert len(orders) == 6
    assert all(420 < count < 580 for count in orders.values())
