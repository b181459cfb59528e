Hero:
  abstract: true
  components:
    Health: &hale { max: 100, regen: 1 }
    Tags: { list: [alive, brave], stats: { wit: 2 } }
    Sword:
  children:
    hat: { components: { Label: { text: "straw", note: ~ } }, allowed: false }
Walker:
  components:
    Position: { x: 0, y: -1.5e3 }
    Speed: 2
Farmer:
  implements: [Hero, Walker]
  without: [Sword]
  without_children: [hat]
  components:
    Hp: *hale
    Tags: { list+: [rural], list-: [brave], stats+: { luck: 1 } }
    Store: { crops: [1, true, { kind: rye }] }
  children:
    dog: { implements: Walker }
