StairsUp: { components: { Glyph: "<", Stairs: Up } }
StairsDown: { components: { Glyph: ">", Stairs: Down } }

Gold: { components: { Name: pouch of gold, Glyph: $, Item: , Coins: 15 } }
Hoard: { implements: Gold, components: { Name: hoard of gold, Coins: 200 } }

Tonic: { components: { Name: tonic, Glyph: "!", Item: , Potion: { heals: 12 } } }
Elixir: { implements: Tonic, components: { Name: elixir, Potion: { heals: 24 } } }

Dagger: { components: { Name: dagger, Glyph: ), Item: , Gear: { attack: 1 } } }
Sword: { implements: Dagger, components: { Name: sword, Gear: { attack: 4 } } }

Jerkin: { components: { Name: jerkin, Glyph: "[", Item: , Gear: { defence: 1 } } }
Mail: { implements: Jerkin, components: { Name: coat of mail, Gear: { defence: 3 } } }

Amulet: { components: { Name: amulet, Glyph: "*", Item: , Amulet: } }
