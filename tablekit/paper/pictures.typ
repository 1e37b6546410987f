// Each card on a page of its own size, in millimetres.
#let data = json("data.json")
#set page(width: data.width * 1mm, height: data.height * 1mm, margin: 0mm)
#for file in data.files { page(image(file, width: 100%, height: 100%)) }
