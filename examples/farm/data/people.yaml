# Abstract templates are only there to be implemented.
Hero:
  abstract: true
  components:
    Position:
    Health: { max: 100, regen: 1 }
    Tags: { list: [alive, armed] }
    Sword:

Villager:
  abstract: true
  components:
    Voice: { on_chime: "Is that the time?" }
    Store: { coins: 3 }

Farmer:
  implements: [Hero, Villager]
  without: [Sword]
  components:
    Health: { max: 40 }
    Tags: { list+: [rural], list-: [armed] }
    Store: { mood: cheerful, likes: [rain, turnips] }
    Walk:
      speed: 2
      route: [{ x: 6, y: 0 }, { x: 6, y: 8 }]
  children:
    hat: { implements: Hat }
    scarf: { allowed: false, components: { Voice: { on_chime: "Scarves can't talk." } } }
