teams:
  core:
    size: 2
    members: [ann, bo]
  ops:
    members: [cy]
  empty: {}
