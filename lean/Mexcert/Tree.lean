/-! # A search tree with numbers for keys, which the kernel can read quickly -/
namespace Mexcert

inductive Tree (α : Type)
  | leaf
  | node (left : Tree α) (key : Nat) (value : α) (right : Tree α)

namespace Tree
variable {α : Type}

def find (wanted : Nat) : Tree α → Option α
  | leaf => none
  | node left key value right =>
    bif wanted.blt key then left.find wanted else bif wanted.beq key then some value else right.find wanted

def all (test : Nat → α → Bool) : Tree α → Bool
  | leaf => true
  | node left key value right => left.all test && (test key value && right.all test)

theorem all_find {tree : Tree α} {test key value} (all : tree.all test) (found : tree.find key = some value) :
    test key value := by
  induction tree <;> simp_all [Tree.all, find, Bool.cond_eq_ite] <;> grind

/-- The subtree at the end of a path, whose last step comes first. -/
def subtree : List Bool → Tree α → Tree α
  | [], tree => tree
  | goesRight :: path, tree =>
    match tree.subtree path with
    | leaf => leaf
    | node left _ _ right => bif goesRight then right else left

def atRoot (test : Nat → α → Bool) : Tree α → Bool
  | leaf => true
  | node _ key value _ => test key value

abbrev AllBelow (tree : Tree α) (test : Nat → α → Bool) (path : List Bool) : Prop := (tree.subtree path).all test = true

/-- The kernel frees its memory only between theorems, so a long check has a theorem for each subtree. -/
theorem AllBelow.join {tree : Tree α} {test path} (left : tree.AllBelow test (false :: path))
    (right : tree.AllBelow test (true :: path)) (root : (tree.subtree path).atRoot test = true) :
    tree.AllBelow test path := by
  cases found : tree.subtree path <;> simp_all [AllBelow, subtree, all, atRoot]

end Tree
end Mexcert
