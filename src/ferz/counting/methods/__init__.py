"""The methods of counting and listing. Each has its plan, which is mathematics, and the workers that compute it.

    backtrack, colours/, rings/, halves  the methods that `count` offers; docs/methods.md explains them
    squares                              tallies for a count by square
    symmetric                            a count and a list of symmetric solutions
    generic                              workers that compute any plan from its definition
    registry, choice, forecast           every plan that a ledger may name, which a new job takes, and what each costs

Ledgers on users' disks depend on plans, so a released plan is frozen: no unit changes, nor their order, nor a batch's
bounds. A change is a new version, in a new module, beside the old one. docs/ledger.md describes each plan.
"""
