# Rats get tougher, here and in whatever implements them.
Rat:
  patch: true
  components:
    Health: { max: 6 }

RatKing:
  implements: Rat
  components:
    Name: rat king
    Glyph: R
    Fighter: { attack: 3 }
    Loot: [{ percent: 100, of: Tonic }]

# The new monster needs a place to live.
Cellars:
  patch: true
  components:
    Floor: { holds+: [RatKing] }
