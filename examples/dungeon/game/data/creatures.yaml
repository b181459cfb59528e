Creature:
  abstract: true
  components: { Solid: , Sight: { range: 6 } }

Hero:
  implements: Creature
  components:
    Name: hero
    Glyph: "@"
    Health: { max: 48 }
    Fighter: { attack: 4, defence: 1 }
    Bonus:
    Hero:
    Prey:
    Explorer:
    Collector:
  children:
    dagger: { implements: Dagger, components: { CarriedBy: ".." } }

Monster:
  abstract: true
  implements: Creature
  components: { Hunter: }

Rat:
  implements: Monster
  components:
    Name: rat
    Glyph: r
    Health: { max: 4 }
    Fighter: { attack: 2 }
    Sight: { range: 4 }

Goblin:
  implements: Monster
  components:
    Name: goblin
    Glyph: g
    Health: { max: 7 }
    Fighter: { attack: 3 }
    Loot: [{ percent: 60, of: Gold }, { percent: 25, of: Tonic }]

GoblinChief:
  implements: Goblin
  components:
    Name: goblin chief
    Glyph: G
    Health: { max: 13 }
    Fighter: { attack: 5, defence: 1 }
    Loot: { "+": [{ percent: 100, of: Sword }] }

# Loot may be another monster.
Ooze:
  implements: Monster
  components:
    Name: ooze
    Glyph: O
    Health: { max: 10 }
    Fighter: { attack: 3 }
    Loot: [{ percent: 100, of: Oozeling }]

Oozeling:
  implements: Ooze
  components:
    Name: oozeling
    Glyph: o
    Health: { max: 5 }
    Loot: [{ percent: 40, of: Tonic }]

Skeleton:
  implements: Monster
  components:
    Name: skeleton
    Glyph: s
    Health: { max: 12 }
    Fighter: { attack: 6, defence: 2 }
    Loot: [{ percent: 30, of: Mail }, { percent: 30, of: Elixir }]

Wyrm:
  implements: Monster
  components:
    Name: wyrm
    Glyph: W
    Health: { max: 32 }
    Fighter: { attack: 10, defence: 2 }
    Loot: [{ percent: 100, of: Amulet }]
