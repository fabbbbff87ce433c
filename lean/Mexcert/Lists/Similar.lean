import Mexcert.Theory

/-! # Two games whose moves mirror each other have the same outcomes and values -/
namespace Mexcert

variable {α β : Type}

/-- The two lists are related entry by entry. -/
inductive Pairs (related : α → β → Prop) : List α → List β → Prop
  | nil : Pairs related [] []
  | cons {a b left right} : related a b → Pairs related left right → Pairs related (a :: left) (b :: right)

namespace Pairs
variable {related : α → β → Prop} {left : List α} {right : List β}

theorem flip (pairs : Pairs related left right) : Pairs (fun b a => related a b) right left := by
  induction pairs with
  | nil => exact .nil
  | cons head _ ih => exact .cons head ih

theorem length_eq (pairs : Pairs related left right) : left.length = right.length := by
  induction pairs <;> simp [*]

theorem map {γ : Type} {f : γ → α} {g : γ → β} :
    ∀ {list : List γ}, (∀ c ∈ list, related (f c) (g c)) → Pairs related (list.map f) (list.map g)
  | [], _ => .nil
  | _ :: _, each => .cons (List.forall_mem_cons.1 each).1 (map (List.forall_mem_cons.1 each).2)

theorem all_iff {p : α → Prop} {q : β → Prop} (pairs : Pairs related left right)
    (same : ∀ {a b}, related a b → (p a ↔ q b)) : (∀ a ∈ left, p a) ↔ ∀ b ∈ right, q b := by
  induction pairs with
  | nil => simp
  | cons head _ ih => simp only [List.forall_mem_cons, same head, ih]

end Pairs

namespace Game

structure Similar (first : Game α) (second : Game β) (related : α → β → Prop) : Prop where
  misere : first.misere = second.misere
  position {a b} : related a b → (first.position a ↔ second.position b)
  forth {a b parts} : related a b → first.Follower a parts → ∃ others, second.Follower b others ∧ Pairs related parts others
  back {a b others} : related a b → second.Follower b others → ∃ parts, first.Follower a parts ∧ Pairs related parts others

variable {first : Game α} {second : Game β} {related : α → β → Prop} {a : α} {b : β}

private theorem values_of_pairs {parts others} {value : α → Nat} (pairs : Pairs related parts others)
    (right : ∀ a ∈ parts, ∀ b, related a b → second.Grundy b (value a)) :
    (∀ b ∈ others, second.Grundy b (second.grundy b).toNat) ∧
      others.map (fun b => (second.grundy b).toNat) = parts.map value := by
  induction pairs with
  | nil => simp
  | cons head _ ih =>
    have ⟨here, later⟩ := List.forall_mem_cons.1 right
    have here := here _ head
    simpa only [List.forall_mem_cons, List.map_cons, here.grundy_eq, Int.toNat_natCast, here, true_and, List.cons.injEq]
      using ih later

namespace Similar

theorem symm (similar : Similar first second related) : Similar second first fun b a => related a b where
  misere := similar.misere.symm
  position h := (similar.position h).symm
  forth h follower := (similar.back h follower).imp fun _ both => ⟨both.1, both.2.flip⟩
  back h follower := (similar.forth h follower).imp fun _ both => ⟨both.1, both.2.flip⟩

theorem grundy (similar : Similar first second related) {n} (h : first.Grundy a n) : related a b → second.Grundy b n := by
  induction h generalizing b with
  | mex value position _ missed reached ih =>
    intro h
    have values {parts others} follower (pairs : Pairs related parts others) :=
      values_of_pairs pairs fun a member _ => ih parts follower a member
    refine .mex (fun b => (second.grundy b).toNat) ((similar.position h).1 position) (fun _ follower => ?_)
      (fun _ follower => ?_) fun m below => ?_
    · obtain ⟨_, follower, pairs⟩ := similar.back h follower
      exact (values follower pairs).1
    · obtain ⟨_, follower, pairs⟩ := similar.back h follower
      exact (values follower pairs).2 ▸ missed _ follower
    · obtain ⟨_, follower, sum⟩ := reached m below
      obtain ⟨others, mirrored, pairs⟩ := similar.forth h follower
      exact ⟨others, mirrored, (values follower pairs).2 ▸ sum⟩

theorem outcome (similar : Similar first second related) {parts others isP} (h : first.Outcome parts isP) :
    Pairs related parts others → second.Outcome others isP := by
  induction h generalizing others with
  | p position _ canMove ih =>
    rintro (_ | ⟨h, _ | _⟩)
    refine .p ((similar.position h).1 position) (fun _ follower => ?_) fun misere => ?_
    · exact (similar.back h follower).elim fun _ both => ih _ both.1 both.2
    · obtain ⟨_, follower⟩ := canMove (similar.misere ▸ misere)
      exact (similar.forth h follower).imp fun _ => And.left
  | n follower _ ih =>
    rintro (_ | ⟨h, _ | _⟩)
    exact (similar.forth h follower).elim fun _ both => .n both.1 (ih both.2)
  | terminal position misere stuck =>
    rintro (_ | ⟨h, _ | _⟩)
    exact .terminal ((similar.position h).1 position) (similar.misere ▸ misere) fun _ follower =>
      (similar.back h follower).elim fun _ both => stuck _ both.1
  | sum value several normal right =>
    intro pairs
    have ⟨values, same⟩ := values_of_pairs pairs fun a member _ => similar.grundy (right a member)
    exact same ▸ .sum _ (pairs.length_eq ▸ several) (similar.misere ▸ normal) values

theorem outcome_iff (similar : Similar first second related) (h : related a b) (isP : Bool) :
    first.Outcome [a] isP ↔ second.Outcome [b] isP :=
  ⟨(similar.outcome · (.cons h .nil)), (similar.symm.outcome · (.cons h .nil))⟩

theorem hasGrundy_iff (similar : Similar first second related) (h : related a b) :
    first.HasGrundy a ↔ second.HasGrundy b :=
  exists_congr fun _ => ⟨(similar.grundy · h), (similar.symm.grundy · h)⟩

theorem grundy_eq (similar : Similar first second related) (h : related a b) : first.grundy a = second.grundy b := by
  by_cases has : first.HasGrundy a
  · obtain ⟨_, value⟩ := has
    rw [value.grundy_eq, (similar.grundy value h).grundy_eq]
  · rw [Game.grundy, Game.grundy, dif_neg has, dif_neg (mt (similar.hasGrundy_iff h).2 has)]

end Similar
end Game
end Mexcert
