"""Cards to stack, in the order of the deal. Each is named for how the round ends if all stand."""

# One casino seat: player, dealer, player, dealer.
WIN, LOSS, TIE = "10S 10C 10H 9D", "10S 10C 8H 9D", "10S 10C 8H 8D"
OPEN = "8S 9C 8D 9H"  # Nothing is decided on the deal, and every move but insurance is legal.

# A duel: both of Player 1's cards, then Player 2's.
FIRST_WINS, SECOND_WINS, DUEL_TIE = "KC QC 9H 9D", "9H 9D KC QC", "KC QC KH QD"

# A table with any number of seats: everyone has 20, as the dealer has.
TABLE_TIE = " ".join(["10C", "10D", "10H", "10S", "JC", "JD", "JH", "JS"] * 2)
