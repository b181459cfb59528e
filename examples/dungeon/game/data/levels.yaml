# Each floor names the next. The first is `Cellars`, and the last has no `below`.
Cellars:
  components:
    Name: cellars
    Floor:
      holds: [Rat, Rat, Rat, Goblin, Goblin, Tonic, Gold]
      below: Warrens

Warrens:
  components:
    Name: warrens
    Floor:
      holds: [Rat, Goblin, Goblin, Ooze, GoblinChief, Tonic, Jerkin]
      below: Crypt

Crypt:
  components:
    Name: crypt
    Floor:
      holds: [Ooze, Skeleton, Skeleton, Skeleton, Tonic, Gold]
      below: Lair

Lair:
  components:
    Name: lair
    Floor:
      holds: [Skeleton, GoblinChief, Ooze, Wyrm, Elixir, Hoard]
