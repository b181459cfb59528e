//! The types inside a field's type, as far as its spelling shows them.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericArgument, Generics, PathArguments, Type};

use crate::syntax;

/// The words of types that certainly have no handles. A field of only these costs no build time.
const PLAIN: [&str; 22] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64", "bool", "char", "str", "static", "String", "Vec", "Option", "Box",
];

/// The most elements of a tuple that partwise walks.
const LONGEST_TUPLE: usize = 12;

pub fn is_plain(ty: &impl ToTokens) -> bool {
    ty.to_token_stream().into_iter().all(|token| match token {
        TokenTree::Ident(word) => PLAIN.iter().any(|plain| word == plain),
        TokenTree::Group(group) => is_plain(&group.stream()),
        _ => true,
    })
}

enum Shape<'a> {
    /// A function, a trait object or `PhantomData`. It holds no value of the types that it names.
    Hollow,
    Tuple(Vec<Option<&'a Type>>),
    /// A path with its arguments, or an array, a slice or a pointer with its element. An argument
    /// that is plainly a constant is `None`.
    Other(Vec<Option<&'a Type>>),
}

fn shape(ty: &Type) -> Shape<'_> {
    let element = match syntax::bare(ty) {
        Type::FnPtr(_) | Type::TraitObject(_) => return Shape::Hollow,
        Type::Tuple(tuple) => return Shape::Tuple(tuple.elems.iter().map(Some).collect()),
        Type::Array(array) => &array.elem,
        Type::Slice(slice) => &slice.elem,
        Type::Reference(reference) => &reference.elem,
        Type::Ptr(pointer) => &pointer.elem,
        Type::Path(path) if path.qself.is_none() => {
            let last = path.path.segments.last().expect("a path has a segment");
            return match &last.arguments {
                _ if last.ident == "PhantomData" => Shape::Hollow,
                PathArguments::AngleBracketed(list) => {
                    let parts = list.args.iter().filter_map(|argument| match argument {
                        GenericArgument::Lifetime(_) => None,
                        GenericArgument::Type(ty) => Some(Some(ty)),
                        _ => Some(None),
                    });
                    Shape::Other(parts.collect())
                }
                _ => Shape::Other(Vec::new()),
            };
        }
        _ => return Shape::Other(Vec::new()),
    };
    Shape::Other(vec![Some(element)])
}

/// Whether a type can be spelt alone. A lone word may be a constant, which only its case tells, and
/// a trait object's lifetime depends on where it stands.
fn stands_alone(ty: &Type, generics: &Generics) -> bool {
    let word = match syntax::bare(ty) {
        Type::TraitObject(_) => return false,
        Type::Path(path) => path.path.get_ident(),
        _ => None,
    };
    word.is_none_or(|word| {
        let text = word.to_string();
        let is_camel = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
        generics.type_params().any(|it| it.ident == *word)
            || generics.const_params().all(|it| it.ident != *word)
                && (is_camel || PLAIN.contains(&&*text))
    })
}

/// An expression that chooses the walker of a type. It names partwise's private module as `__p`.
pub fn choice(ty: &Type, generics: &Generics) -> TokenStream {
    let unknown = || quote!(__p::UNKNOWN);
    let inside = match shape(ty) {
        Shape::Hollow => quote!(()),
        Shape::Tuple(parts) if parts.len() <= LONGEST_TUPLE => {
            let parts = parts.iter().flatten().map(|part| choice(part, generics));
            quote!((#(#parts,)*))
        }
        Shape::Other(parts) if parts.is_empty() => quote!(()),
        Shape::Tuple(parts) | Shape::Other(parts) => {
            let probed = parts.iter().map(|part| part.filter(|it| stands_alone(it, generics)));
            let mut parts = probed.map(|it| it.map_or_else(unknown, |it| choice(it, generics)));
            let [first, second] = [(); 2].map(|()| parts.next().unwrap_or_else(unknown));
            let others = parts.fold(quote!(()), |others, part| quote!((#part, #others)));
            quote!((#first, #second, #others))
        }
    };
    quote!(__p::FieldProbe::<#ty>::with(#inside).sort().choose())
}

/// Whether a value of the type may hold one of the type `parameter`.
pub fn holds(ty: &Type, parameter: &Ident) -> bool {
    match shape(ty) {
        Shape::Hollow => false,
        Shape::Tuple(parts) | Shape::Other(parts) if !parts.is_empty() => {
            parts.iter().flatten().any(|part| holds(part, parameter))
        }
        _ => syntax::mentions(ty.to_token_stream(), &[&parameter.to_string()]),
    }
}
