//! The registries without hooks. `Rare`, `Odd` and `Yin` are always packed.

use partwise::prelude::*;
use partwise_tests::model::parts::*;

register_components! {
    /// Everything fills up quickly. `Rare` is paged, `Health` and the grouped types are direct, and the
    /// rest is flat.
    pub struct Tight {
        objects: 70,
        default_capacity: 12,
        components: [
            Position = 20, Velocity, Mesh, Skin = 9, Bone = 2, Health = 70, Rare = 2, Tag, Odd = 16,
            Yin = 5, Yang = 4,
        ],
        groups: [(Position, Velocity), (Mesh, Skin, Bone)],
    }
}

register_components! {
    /// The pools fill up quickly, and some cross a word of bits. `Rare`, `Bone` and `Yin` are paged,
    /// `Position` and the grouped types are direct, and the rest is flat.
    pub struct Crowded {
        objects: 200,
        default_capacity: 24,
        components: [
            Position = 200, Velocity = 70, Mesh, Skin, Bone = 6, Health = 70, Rare = 6, Tag, Odd = 70,
            Yin = 6, Yang,
        ],
        groups: [(Health, Tag), (Tag, Skin)],
    }
}

register_components! {
    /// Sets hold regions, until the objects run out and any vacant slot must serve.
    pub struct Filled {
        objects: 530,
        components: [Position, Velocity, Mesh, Skin, Bone, Health, Rare, Tag, Odd, Yin, Yang],
    }
}

register_components! {
    /// Its objects lie in two blocks of slots. Pools of 150 are paged, and those of 400 flat.
    pub struct Roomy {
        objects: 5_000,
        components: [
            Position, Velocity = 400, Mesh = 150, Skin, Bone, Health, Rare = 150, Tag = 150, Odd = 400,
            Yin = 400, Yang,
        ],
    }
}
