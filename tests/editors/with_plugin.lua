local user = require('driver')

user.start(('vim.opt.runtimepath:append(%q) require("jdtls")'):format(arg[1]))
local ledger = user.open('Ledger.java')
user.see('Fix… (complexity 21')

local function marks(namespace)
  return user.lua([[
    local id = vim.api.nvim_get_namespaces()[...]
    return id and vim.api.nvim_buf_get_extmarks(vim.fn.bufnr('Ledger.java'), id, 0, -1, { details = true }) or {}
  ]], namespace)
end

-- Intent colours come and go.
user.keys(':Cleave intents<CR>')
user.wait('intent colours', function()
  return #marks('cleave.intents') > 1
end)
assert(marks('cleave.intents')[1][4].line_hl_group == 'CleaveIntent1')
user.keys(':Cleave intents<CR>')
assert(#marks('cleave.intents') == 0)

-- The picker highlights the lines that the offer under the cursor names.
user.keys(':Cleave<CR>')
user.see('<CR> choose')
for _, key in ipairs({ 'j', 'k' }) do
  user.keys(key)
  local first, last = user.call('getline', '.'):match('lines (%d+)–(%d+)')
  local mark = marks('cleave.picker')[1]
  assert(mark[2] + 1 == tonumber(first) and mark[4].end_row + 1 == tonumber(last))
end

-- A refused name gets another try, the cursor ends on the new one, and one undo reverts all.
user.keys('<CR>')
user.answer('Name', 'finalize')
user.answer('the name finalize', 'tally')
user.wait_for_text('Ledger.java', 'tally(')
assert(#marks('cleave.picker') == 0 and user.call('expand', '<cword>') == 'tally')
assert(vim.endswith(user.lua('return vim.g.asked'), '/Ledger.java'))
user.undo_to('Ledger.java', ledger)

-- A refusal that comes while the user types elsewhere takes no keys.
user.open('Ledger.java')
user.act('Extract lines')
user.answer('Name', 'class<CR>:new notes<CR>ione')
user.hear('the name class is not a Java identifier')
user.keys('two<Esc>')
user.wait_for_text('notes', 'one\ntwo')
user.keys(':bwipeout!<CR>')

-- A refused selection says why, and no other lines are offered in its place.
user.keys('17GVj')
assert(not user.act('Cannot extract the selection'):find('Extract lines'))
user.hear('does not cover whole statements')
user.keys('<Esc>')

-- A whole fix by keyboard. The rewrite alone asks for no name.
local parcels = user.open('Parcels.java')
user.act('Invert the if')
user.wait_for_text('Parcels.java', 'if (weights.isEmpty())')
user.undo_to('Parcels.java', parcels)
user.open('Parcels.java')
user.keys(':Cleave fix<CR>')
user.see('+        if (weights.isEmpty()) {')
user.keys('<Space>')
user.see('[ ] Invert the if')
user.keys('Gkr')
user.answer('Name', 'tally')
user.see('= tally(')
assert(user.text('Parcels.java') == parcels)
user.keys('<CR>')
user.wait_for_text('Parcels.java', 'tally(')
assert(user.text('Parcels.java'):find('if (!weights.isEmpty())', 1, true))
assert(user.call('tabpagenr', '$') == 1)
user.undo_to('Parcels.java', parcels)

-- A split by mouse.
user.open('Parcels.java')
user.keys(':Cleave<CR>')
user.click('Split describe into', 2)
user.see('describe: complexity 31')
user.click('[x] Extract')
user.see('[ ] Extract')
user.click('q discard')
user.wait('the review to close', function()
  return user.call('tabpagenr', '$') == 1
end)
assert(user.text('Parcels.java') == parcels)
user.act('Split describe into')
user.click('Extract lines', 2)
user.answer('Name', 'weigh')
user.see('weigh(')
user.see('describe: complexity 31')
user.click('<CR> apply')
user.wait_for_text('Parcels.java', 'weigh(')

-- A class: one undo also removes its file, and redo brings that back.
local function has_mailer()
  return vim.uv.fs_stat('Mailer.java') ~= nil
end
local orders = user.open('Orders.java')
user.see('Extract a class…')
user.keys('K')
user.see('weighted methods')
user.keys('/void sendMail(<CR>w')
user.act('Move sendMail and what belongs with it')
user.click('[x] isMailAddress')
user.see('[ ] isMailAddress')
user.keys('ggr')
user.answer('Name', 'Ledger')
user.answer('already exists', 'Mailer')
user.see('+++ Mailer.java (new)')
assert(not has_mailer())
user.keys('<CR>')
user.wait_for_text('Orders.java', 'Mailer')
assert(user.text('Orders.java'):find('boolean isMailAddress(', 1, true) and has_mailer())
user.undo_to('Orders.java', orders)
user.wait('the file to go', function()
  return not has_mailer()
end)
user.keys('<C-R>')
user.wait('the file to return', has_mailer)

user.keys(':checkhealth cleave<CR>')
user.see('cleave is running')
assert(user.text('%'):find('JDT LS') and not user.text('%'):find('ERROR'), user.text('%'))
user.quit()
